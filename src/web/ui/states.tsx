import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../api/failures';
import type { Reading } from '../api/use-read';
import { Button } from './button';

const TONES = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

export function Notice({ tone = 'info', children }: { tone?: keyof typeof TONES; children: ReactNode }) {
  const Icon = TONES[tone];
  return (
    <div className={`notice ${tone}`} role={tone === 'danger' ? 'alert' : 'status'}>
      <Icon aria-hidden />
      <div>{children}</div>
    </div>
  );
}

export const Loading = () => (
  <div className="loading" role="status" aria-label="Loading">
    <LoaderCircle aria-hidden />
  </div>
);

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}

export const Empty = ({ icon: Icon, title, children }: EmptyProps) => (
  <div className="empty">
    <span className="empty-icon">
      <Icon aria-hidden />
    </span>
    <strong>{title}</strong>
    {children}
  </div>
);

export const Failure = ({ error, retry }: { error: unknown; retry: () => unknown }) => (
  <div role="alert">
    <Empty icon={CircleAlert} title="This could not be loaded">
      <p>{messageOf(error)}</p>
      <Button onClick={() => void retry()}>Try again</Button>
    </Empty>
  </div>
);

/** Shows a query's data once it is there, and until then that it is loading or why it failed. */
export function Loaded<Data>({ of, children }: { of: Reading<Data>; children: (data: Data) => ReactNode }) {
  if (of.data)
    return (
      <>
        {of.error !== undefined && (
          <Notice tone="danger">This may be out of date. {messageOf(of.error)}</Notice>
        )}
        {children(of.data)}
      </>
    );
  return of.error ? <Failure error={of.error} retry={of.reload} /> : <Loading />;
}
