import type { ReactNode } from 'react';
import { LoggingSecret } from '../../integrations/logging-secret';
import { Check, Field, SelectField } from '../../ui/form';
import { LanguageField } from '../../ui/language-field';
import { WEEKDAYS } from '../../ui/weekdays';
import { ZoneField } from '../../ui/zone-field';
import type { Settings } from './settings';

const DATE_FORMATS = Object.fromEntries(
  ['yyyy-MM-dd', 'dd.MM.yyyy', 'dd/MM/yyyy', 'MM/dd/yyyy', 'yyyy/MM/dd'].map((format) => [
    format,
    format.toLowerCase(),
  ]),
);

const DAYS = Object.fromEntries(WEEKDAYS.map((day) => [day, day.charAt(0) + day.slice(1).toLowerCase()]));

const ASSIGNEES: Record<Settings['defaultAssignee'], string> = {
  NOBODY: 'Nobody',
  CREATOR: 'Its creator',
  PROJECT_MANAGER: 'The project’s manager',
};

const LOG_LEVELS: Record<Settings['logLevel'], string> = {
  EVERY_CHANGE: 'Every change',
  CREATIONS_AND_DELETIONS: 'Creations and deletions',
  PERMISSIONS_ONLY: 'Changes of permissions',
};

type Holding<Value> = {
  [Name in keyof Settings]: Settings[Name] extends Value ? Name : never;
}[keyof Settings];

const Card = ({ title, children }: { title: string; children: ReactNode }) => (
  <section className="stack">
    <h2>{title}</h2>
    <div className="stack setting-card">{children}</div>
  </section>
);

export function SettingsFields({ guildId, stored }: { guildId: string; stored: Settings }) {
  const toggle = (name: Holding<boolean>, label: string, hint?: string) => (
    <Check role="switch" {...{ name, label, hint }} defaultChecked={stored[name]} />
  );
  const select = (name: Holding<string>, label: string, options: Record<string, string>) => (
    <SelectField {...{ name, label }} defaultValue={stored[name]}>
      {Object.entries(options).map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </SelectField>
  );

  return (
    <>
      <Card title="This workspace">
        <Field label="Name" name="name" defaultValue={stored.name} required maxLength={200} />
      </Card>
      <Card title="Time and language">
        <div className="field-pair">
          <ZoneField
            name="timezone"
            defaultValue={stored.timezone}
            hint="A deadline without a time ends with its day here."
          />
          <LanguageField
            name="language"
            defaultValue={stored.language}
            hint="For AI answers, dates and sorting."
          />
        </div>
        <div className="field-pair">
          {select('dateFormat', 'Dates', DATE_FORMATS)}
          {select('weekStartDay', 'The week starts on', DAYS)}
        </div>
        {toggle('userTimezones', 'Mail and the API use each member’s own time zone')}
        {toggle('userLanguages', 'AI answers and dates use each member’s own language')}
      </Card>
      <Card title="Tasks">
        <div className="field-pair">
          {select('defaultAssignee', 'A new task without assignees goes to', ASSIGNEES)}
          <Field
            label="Delete done tasks after (days)"
            name="taskCleanupPolicy"
            type="number"
            min={1}
            max={36_500}
            placeholder="Never"
            defaultValue={stored.taskCleanupPolicy ?? ''}
            hint="Also those that are done already."
          />
        </div>
        {toggle(
          'autoLabelingEnabled',
          'Label new tasks',
          'One without labels gets those that its text names.',
        )}
        {toggle(
          'autoPriority',
          'Prioritise new tasks',
          'Words such as “urgent” or “someday” set the priority.',
        )}
        {toggle(
          'finishTasksOnPush',
          'Finish tasks from commits',
          'A pushed commit that says “Fixes #42” finishes that task.',
        )}
      </Card>
      <Card title="Messages">
        {toggle(
          'privateMessagesEnabled',
          'Send notifications by mail and chat',
          'The inbox gets them either way.',
        )}
        {toggle(
          'privateResponses',
          'Keep chat replies private',
          'Only whoever gave a command sees its reply.',
        )}
      </Card>
      <Card title="Logging">
        <div className="field-pair">
          <Field
            label="Logging webhook"
            name="loggingWebhookUrl"
            inputMode="url"
            placeholder="https://"
            maxLength={2000}
            defaultValue={stored.loggingWebhookUrl ?? ''}
            autoComplete="off"
            data-secret
          />
          {select('logLevel', 'What is posted there', LOG_LEVELS)}
        </div>
        {toggle('errorReporting', 'Post failures of background work too')}
        <LoggingSecret guildId={guildId} />
      </Card>
    </>
  );
}
