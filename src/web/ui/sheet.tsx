import type { ReactNode } from 'react';
import { useTitle } from './use-title';

export const Logo = () => <img className="logo" src="/favicon.svg" alt="" />;

/** A page that is one small card, such as sign-in. */
export function Sheet({ title, lead, children }: { title: string; lead?: ReactNode; children?: ReactNode }) {
  useTitle(title);
  return (
    <main className="sheet-page">
      <div className="sheet stack">
        <header>
          <Logo />
          <h1>{title}</h1>
          {lead && <p className="muted">{lead}</p>}
        </header>
        {children}
      </div>
    </main>
  );
}
