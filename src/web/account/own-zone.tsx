import { graphql } from '../../client/graphql';
import { write } from '../api/client';
import { useRead } from '../api/use-read';
import { Form, type FormValues } from '../ui/form';
import { Loaded } from '../ui/states';
import { toast } from '../ui/toasts';
import { ZoneField } from '../ui/zone-field';
import { Section } from './section';

const ZONES = graphql(`
  query OwnZones {
    viewer {
      id
      guilds {
        id
        name
        timezone
        userTimezones
        me {
          timezone
        }
      }
    }
  }
`);

const SET = graphql(`
  mutation SetOwnZone($guildId: ID!, $id: ID!, $timezone: String) {
    memberSet(guildId: $guildId, id: $id, input: { timezone: $timezone }) {
      id
    }
  }
`);

/** A zone belongs to a membership, so there is a field for each workspace. */
export function OwnZone() {
  const reading = useRead(ZONES, {});
  return (
    <Loaded of={reading}>
      {({ viewer: { id, guilds } }) => {
        async function save({ changed, optional }: FormValues) {
          for (const { id: guildId } of guilds)
            if (changed(guildId)) await write(SET, { guildId, id, timezone: optional(guildId) ?? null });
          await reading.reload();
          toast('Your time zone is saved.');
        }
        return (
          guilds.length > 0 && (
            <Section title="Time zone" lead="These pages show times in it.">
              <Form submit="Save time zone" onSubmit={save}>
                {guilds.map((guild) => (
                  <ZoneField
                    key={guild.id}
                    label={`Your zone in ${guild.name}`}
                    name={guild.id}
                    defaultValue={guild.me.timezone ?? ''}
                    none={`The workspace’s (${guild.timezone})`}
                    hint={
                      guild.userTimezones ? undefined : `This workspace’s mail keeps to ${guild.timezone}.`
                    }
                  />
                ))}
              </Form>
            </Section>
          )
        );
      }}
    </Loaded>
  );
}
