import type { Panel } from './schema.ts';

/** Whether the user has set the panel's class. */
export const isUsersOwn = ({ edited }: Panel): boolean => edited?.includes('modality') ?? false;
