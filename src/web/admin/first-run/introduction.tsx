import type { Guild } from '../../../client';
import { updateViewer } from '../../account/own-account';
import { Section } from '../../account/section';
import { write } from '../../api/client';
import { OWN_ZONE } from '../../booking/times';
import type { Session } from '../../shell/session';
import { Field, Form, type FormValues } from '../../ui/form';
import { ZoneField } from '../../ui/zone-field';
import { UPDATE_GUILD } from '../workspace/settings';

/** What the first start calls the account that it makes. */
const STAND_IN_NAME = 'Operator';

/** Asks for the names that the first start had to make up, before invitations and booking pages show them. */
export function Introduction({ viewer, reloadViewer, guild }: Session & { guild: Guild }) {
  if (viewer.name !== STAND_IN_NAME) return null;

  async function save({ text }: FormValues) {
    await write(UPDATE_GUILD, {
      guildId: guild.id,
      input: { name: text('name'), timezone: text('timezone') },
    });
    await updateViewer({ name: text('ownName') });
    await reloadViewer();
  }

  return (
    <Section title="Introduce yourself" lead="Invitations and booking pages show these names.">
      <Form submit="Save" draft={`introduction ${guild.id}`} onSubmit={save}>
        <Field label="Your name" name="ownName" autoComplete="name" required maxLength={200} />
        <div className="field-pair">
          <Field label="Workspace name" name="name" defaultValue={guild.name} required />
          <ZoneField name="timezone" defaultValue={guild.timezone === 'UTC' ? OWN_ZONE : guild.timezone} />
        </div>
      </Form>
    </Section>
  );
}
