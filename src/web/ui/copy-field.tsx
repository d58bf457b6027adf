import { Check, Copy } from 'lucide-react';
import { useRef, useState } from 'react';
import { Button } from './button';

interface CopyFieldProps {
  label: string;
  value: string;
  /** For what is shown only once: a second Enter then copies it, rather than closing its dialog. */
  autoFocus?: boolean;
}

export function CopyField({ label, value, autoFocus }: CopyFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();

  async function copy() {
    // Over plain HTTP there is no clipboard, and the selection is left to copy from.
    input.current?.select();
    await navigator.clipboard.writeText(value);
    setCopied(value);
  }

  return (
    <div className="row">
      <input ref={input} className="input mono grow" aria-label={label} value={value} readOnly />
      <Button
        autoFocus={autoFocus}
        icon={copied === value ? Check : Copy}
        onClick={() => void copy().catch(() => undefined)}
      >
        {copied === value ? 'Copied' : 'Copy'}
      </Button>
    </div>
  );
}
