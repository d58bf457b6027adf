import { Check, Copy } from 'lucide-react';
import { useRef, useState } from 'react';
import { Button } from './button';

export function CopyField({ label, value }: { label: string; value: string }) {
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
      <Button icon={copied === value ? Check : Copy} onClick={() => void copy().catch(() => undefined)}>
        {copied === value ? 'Copied' : 'Copy'}
      </Button>
    </div>
  );
}
