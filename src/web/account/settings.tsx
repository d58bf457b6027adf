import { write } from '../api/client';
import { graphql } from '../../client/graphql';
import { Check, Field, Form, type FormValues, SelectField } from '../ui/form';
import { toast } from '../ui/toasts';
import { ZoneField } from '../ui/zone-field';
import { Section, type WorkspaceProps } from './section';

const UPDATE = graphql(`
  mutation UpdateGuild($guildId: ID!, $input: GuildUpdateInput!) {
    guildUpdate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

const DATE_FORMATS = ['yyyy-MM-dd', 'dd.MM.yyyy', 'dd/MM/yyyy', 'MM/dd/yyyy', 'yyyy/MM/dd'];

export function Settings({ guild, reloadViewer, reloadGuild }: WorkspaceProps) {
  async function save({ text, checked, onlyChanged }: FormValues) {
    const input = onlyChanged({
      name: text('name'),
      timezone: text('timezone'),
      dateFormat: text('dateFormat'),
      userTimezones: checked('userTimezones'),
    });
    await write(UPDATE, { guildId: guild.id, input });
    await Promise.all([reloadViewer(), reloadGuild()]);
    toast('The settings are saved.');
  }

  return (
    <Section
      title="This workspace"
      lead="A deadline without a time falls due at the end of its day in this zone."
    >
      <Form submit="Save settings" draft={`settings ${guild.id}`} onSubmit={save}>
        <Field label="Name" name="name" defaultValue={guild.name} required maxLength={200} />
        <div className="field-pair">
          <ZoneField name="timezone" defaultValue={guild.timezone} />
          <SelectField label="Dates" name="dateFormat" defaultValue={guild.dateFormat}>
            {DATE_FORMATS.map((format) => (
              <option key={format} value={format}>
                {format.toLowerCase()}
              </option>
            ))}
          </SelectField>
        </div>
        <Check
          name="userTimezones"
          label="Mail and the API use each member’s own time zone"
          defaultChecked={guild.userTimezones}
        />
      </Form>
    </Section>
  );
}
