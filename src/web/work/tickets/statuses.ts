import { CircleCheck, CircleDot, Hourglass } from 'lucide-react';

export const STATUSES = [
  { id: 'OPEN', name: 'Open', icon: CircleDot },
  { id: 'WAITING', name: 'Waiting', icon: Hourglass },
  { id: 'CLOSED', name: 'Closed', icon: CircleCheck },
] as const;
