import { Button } from './button';

interface PagerProps {
  after: string | null;
  setAfter: (cursor: string | null) => void;
  pageInfo?: { hasNextPage: boolean; endCursor: string | null };
}

export const Pager = ({ after, setAfter, pageInfo }: PagerProps) =>
  (after ?? pageInfo?.hasNextPage) && (
    <div className="form-actions">
      {after && <Button onClick={() => setAfter(null)}>First page</Button>}
      {pageInfo?.hasNextPage && <Button onClick={() => setAfter(pageInfo.endCursor)}>Next page</Button>}
    </div>
  );
