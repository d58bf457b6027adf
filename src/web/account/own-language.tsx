import { graphql } from '../../client/graphql';
import { SET_MEMBER } from '../admin/members/use-memberships';
import { write } from '../api/client';
import { useRead } from '../api/use-read';
import { Form, type FormValues } from '../ui/form';
import { LanguageField } from '../ui/language-field';
import { toast } from '../ui/toasts';
import { Section } from './section';

const LANGUAGES = graphql(`
  query OwnLanguages {
    viewer {
      id
      guilds {
        id
        name
        userLanguages
        me {
          id
          language
        }
      }
    }
  }
`);

/** A field for each workspace in which a member's own language counts. */
export function OwnLanguage() {
  const { data, reload } = useRead(LANGUAGES, {});
  const guilds = data?.viewer.guilds.filter(({ userLanguages }) => userLanguages) ?? [];
  if (guilds.length === 0) return null;

  async function save({ changed, optional }: FormValues) {
    for (const { id: guildId, me } of guilds)
      if (changed(guildId))
        await write(SET_MEMBER, { guildId, id: me.id, input: { language: optional(guildId) ?? null } });
    await reload();
    toast('Your language is saved.');
  }
  return (
    <Section title="Language" lead="AI answers and written dates use it. These pages are in English.">
      <Form submit="Save language" onSubmit={save}>
        {guilds.map(({ id, name, me }) => (
          <LanguageField
            key={id}
            label={`Your language in ${name}`}
            name={id}
            defaultValue={me.language ?? ''}
            none="The workspace’s"
          />
        ))}
      </Form>
    </Section>
  );
}
