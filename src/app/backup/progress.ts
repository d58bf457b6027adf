import { SECOND } from '../../platform/clock';

export type Report = (line: string) => void;

const figure = (count: number) => count.toLocaleString('en');

export const counted = (count: number, noun: string) => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;

/** Returns what to call as work is done. It reports once a second, and at the end. */
export function progressOf(report: Report, what: string, total: number): (more: number) => void {
  let done = 0;
  let reportedAt = Date.now();
  return (more) => {
    done += more;
    if (done < total && Date.now() - reportedAt < SECOND) return;
    reportedAt = Date.now();
    report(`${what}: ${figure(done)} of ${figure(total)}`);
  };
}
