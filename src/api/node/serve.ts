import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { CONTENT_SECURITY_POLICY } from './content-security-policy.ts';

export interface Site {
  url: string;
  close(): void;
}

/** Hands out the files that are in `folder` at start, on the loopback address only. Port 0 takes any free one. */
export async function serve(folder: string, port: number): Promise<Site> {
  const files = sirv(folder, {
    etag: true,
    setHeaders(response) {
      // A worker takes its policy from its own response, not from the page's meta tag.
      response.setHeader('Content-Security-Policy', CONTENT_SECURITY_POLICY);
      response.setHeader('Cache-Control', 'no-cache');
    },
  });
  const server = createServer(files).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://localhost:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
