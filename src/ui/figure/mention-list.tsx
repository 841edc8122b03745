import type { Mention } from '../../core/record';
import type { Query } from '../../library/query';
import { Marked } from '../controls/marked';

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
          <button className="link" onClick={() => onShow(mention)}>
            Page {mention.page}
          </button>{' '}
          <Marked text={mention.text} query={query} />
        </li>
      ))}
    </ul>
  );
}
