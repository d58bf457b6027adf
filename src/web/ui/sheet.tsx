import type { ReactNode } from 'react';
import { BASE_PATH } from '../shell/base-path';
import { useTitle } from './use-title';

export const Logo = () => <img className="logo" src={`${BASE_PATH}/favicon.svg`} alt="" />;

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
