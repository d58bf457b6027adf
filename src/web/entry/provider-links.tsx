import type { SignInOptions } from '../api/sign-in-options';
import './entry.css';

interface Props {
  options: SignInOptions;
  /** What the provider's round trip is for: `next`, or an `invitation`. */
  errand: Record<string, string>;
}

export const ProviderLinks = ({ options: { password, providers }, errand }: Props) =>
  providers.length > 0 && (
    <>
      <div className="provider-links">
        {providers.map(({ id, name, url }) => (
          <a
            key={id}
            className={`button ${password ? 'plain' : 'primary'}`}
            href={`${url}?${new URLSearchParams(errand)}`}
          >
            Continue with {name}
          </a>
        ))}
      </div>
      {password && <p className="or">or</p>}
    </>
  );
