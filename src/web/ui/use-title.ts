import { useEffect } from 'react';

export function useTitle(title: string, site = 'Guildhall'): void {
  useEffect(() => {
    document.title = `${title} · ${site}`;
  }, [title, site]);
}
