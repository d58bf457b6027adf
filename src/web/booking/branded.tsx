import './booking.css';
import type { CSSProperties, ReactNode } from 'react';
import { useTitle } from '../ui/use-title';
import type { Offer } from './offer';

/** Black or white, whichever contrasts more with a `#rrggbb` colour by WCAG's measure. */
function inkOn(color: string): string {
  const luminance = [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
    const channel = parseInt(color.slice(1 + index * 2, 3 + index * 2), 16) / 255;
    return sum + weight * (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4);
  }, 0);
  return luminance > 0.179 ? '#000' : '#fff';
}

interface BrandedProps {
  offer?: Offer;
  title: string;
  facts: ReactNode;
  children: ReactNode;
}

/** The frame of both of a guest's pages, in the page domain's colour and images. */
export function Branded({ offer, title, facts, children }: BrandedProps) {
  const { primaryColor, logoUrl, backgroundUrl, name } = offer?.branding ?? {};
  const owner = name ?? offer?.workspace.name;
  useTitle(title, owner);
  const colors = primaryColor
    ? ({ '--accent': primaryColor, '--on-accent': inkOn(primaryColor) } as CSSProperties)
    : undefined;

  return (
    <main className={primaryColor ? 'booking-page branded' : 'booking-page'} style={colors}>
      {backgroundUrl && <img className="backdrop" src={backgroundUrl} alt="" />}
      <div className="booking">
        <header className="stack">
          {logoUrl && <img className="brand-logo" src={logoUrl} alt="" />}
          <div>
            <p className="muted">{owner}</p>
            <h1 dir="auto">{title}</h1>
          </div>
          {facts}
        </header>
        <div className="stack">{children}</div>
      </div>
    </main>
  );
}

export const Fact = ({ icon, children }: { icon: ReactNode; children: ReactNode }) => (
  <p className="fact">
    {icon}
    <span>{children}</span>
  </p>
);
