import { Rocket } from 'lucide-react';
import { useEffect } from 'react';
import type { Guild } from '../../../client';
import { placeHref } from '../../shell/addresses';
import { Entry } from '../../shell/sidebar-entry';
import { checklistState, noteChecklist, useSteps } from './steps';

interface ChecklistEntryProps {
  guild: Guild;
  current?: string;
}

function Progress({ guild, current }: ChecklistEntryProps) {
  const { reading, steps, done } = useSteps();
  const isFinished = !!reading.data && done === steps.size;
  useEffect(() => void (isFinished && noteChecklist(guild.id, 'closed')), [isFinished, guild.id]);
  if (!reading.data || isFinished) return null;
  return (
    <Entry
      href={placeHref(guild.id, 'start')}
      name="Get started"
      icon={Rocket}
      isCurrent={current === 'start'}
    >
      <small>
        {done} of {steps.size}
      </small>
    </Entry>
  );
}

/** In the owner's sidebar, until the checklist is done or put away. */
export const ChecklistEntry = ({ guild, current }: ChecklistEntryProps) =>
  guild.ownerId === guild.me.id &&
  checklistState(guild.id) !== 'closed' && <Progress {...{ guild, current }} />;
