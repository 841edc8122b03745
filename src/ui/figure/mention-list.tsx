import type { Mention } from '../../record/schema.ts';
import type { Query } from '../../library/search/query.ts';
import { Marked } from '../controls/marked.tsx';

export function MentionList({
  mentions,
  query,
  onShow,
}: {
  mentions: Mention[];
  query: Query;
  onShow: (mention: Mention) => void;
}) {
  return (
    <ul className="mentions">
      {mentions.map((mention, index) => (
        <li key={index}>
          {mention.page !== null && (
            <button className="link" onClick={() => onShow(mention)}>
              Page {mention.page}
            </button>
          )}{' '}
          <Marked text={mention.text} query={query} />
        </li>
      ))}
    </ul>
  );
}
