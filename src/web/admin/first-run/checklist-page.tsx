import '../../account/account.css';
import '../admin.css';
import { ArrowDownUp, Check, Rocket } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Link } from 'wouter';
import type { Guild } from '../../../client';
import { NewProject } from '../../board/new-project';
import { useLive, useWorkspace } from '../../live/workspace';
import { guildHref, importHref, placeHref, sectionHref } from '../../shell/addresses';
import { useHeading } from '../../shell/frame';
import type { Session } from '../../shell/session';
import { Empty, Loaded } from '../../ui/states';
import { InviteButton, useInvitations } from '../members/invitations';
import { Introduction } from './introduction';
import { checklistState, noteChecklist, type Step, useSteps } from './steps';

function Checklist({ guild, ...session }: Session & { guild: Guild }) {
  const { id: guildId, name } = guild;
  const { reading, steps, done } = useSteps();
  const invitations = useInvitations(guildId, null);
  useEffect(() => void (checklistState(guildId) ?? noteChecklist(guildId, 'seen')), [guildId]);
  const lookOf = (step: Step) =>
    [...steps].find(([, isDone]) => !isDone)?.[0] === step ? 'primary' : 'plain';
  const toPassword = new URLSearchParams({ step: 'password', next: placeHref(guildId, 'start') });

  const content: Record<Step, { title: string; text: string; actions: ReactNode }> = {
    password: {
      title: 'Choose a password',
      text: 'A sign-in link works once. With an address and a password you can always get back in.',
      actions: !steps.get('password') && (
        <Link className="button primary" href={`/sign-in?${toPassword}`}>
          Set a password
        </Link>
      ),
    },
    work: {
      title: 'Bring in your work',
      text: 'Import it from Trello, Jira, Linear, Asana, GitHub or a spreadsheet, or begin with an empty project.',
      actions: (
        <>
          <Link className={`button ${lookOf('work')}`} href={importHref(guildId)}>
            <ArrowDownUp aria-hidden />
            Import
          </Link>
          <NewProject iconOnly={false} />
        </>
      ),
    },
    people: {
      title: 'Invite your team',
      text: 'Mail an invitation, or pass its link on yourself.',
      actions: <InviteButton look={lookOf('people')} {...{ guildId, invitations }} />,
    },
  };

  return (
    <Loaded of={reading}>
      {() => (
        <div className="account first-run">
          <header className="stack">
            <h2>{done === steps.size ? `${name} is ready` : `Welcome to ${name}`}</h2>
            <p className="muted">
              {done} of {steps.size} steps are done. The workspace’s name, time zone and date format are in
              the <Link href={sectionHref(guildId, 'settings')}>general settings</Link>.
            </p>
            <progress aria-label="Steps done" value={done} max={steps.size} />
          </header>
          <Introduction guild={guild} {...session} />
          <ol className="list">
            {[...steps].map(([step, isDone], index) => (
              <li key={step} className={isDone ? 'done' : undefined}>
                <span className="step-mark">
                  {isDone ? <Check role="img" aria-label="Done" /> : index + 1}
                </span>
                <div className="grow">
                  <h3>{content[step].title}</h3>
                  <p className="muted">{content[step].text}</p>
                  <div className="row wrap">{content[step].actions}</div>
                </div>
              </li>
            ))}
          </ol>
          <div className="row wrap">
            <Link className="button plain" href={guildHref(guildId)}>
              Go to the board
            </Link>
            {done < steps.size && (
              <Link
                className="button quiet muted"
                href={guildHref(guildId)}
                onClick={() => noteChecklist(guildId, 'closed')}
              >
                Put this list away
              </Link>
            )}
          </div>
        </div>
      )}
    </Loaded>
  );
}

export default function ChecklistPage(session: Session) {
  useHeading('Get started', 'start');
  const workspace = useWorkspace();
  const guild = useLive(workspace, () => workspace.guild);
  if (guild.ownerId === guild.me.id) return <Checklist guild={guild} {...session} />;
  return <Empty icon={Rocket} title="These first steps are for the workspace’s owner" />;
}
