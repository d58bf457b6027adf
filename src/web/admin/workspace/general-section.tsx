import '../admin.css';
import type { WorkspaceProps } from '../../account/section';
import { write } from '../../api/client';
import { useRead } from '../../api/use-read';
import { useChangeCount } from '../../live/workspace';
import { useDraft } from '../../ui/drafts';
import { Form, type FormValues } from '../../ui/form';
import { Loaded } from '../../ui/states';
import { toast } from '../../ui/toasts';
import { Ownership } from './ownership';
import { SETTINGS, settingsIn, UPDATE_GUILD } from './settings';
import { SettingsFields } from './settings-fields';

export default function GeneralSection(props: WorkspaceProps) {
  const guildId = props.guild.id;
  const reading = useRead(
    SETTINGS,
    { guildId },
    useChangeCount(({ type }) => type === 'guild.updated'),
  );

  const draft = `settings ${guildId}`;
  const [typed] = useDraft(draft);

  async function save(values: FormValues) {
    await write(UPDATE_GUILD, { guildId, input: values.onlyChanged(settingsIn(values)) });
    await Promise.all([props.reloadViewer(), reading.reload()]);
    toast('The settings are saved.');
  }

  return (
    <Loaded of={reading}>
      {({ guild }) => (
        <>
          <div className="long-form">
            <Form submit="Save settings" draft={draft} note={!!typed && 'Not saved yet'} onSubmit={save}>
              {guild && <SettingsFields guildId={guildId} stored={guild} />}
            </Form>
          </div>
          <Ownership {...props} />
        </>
      )}
    </Loaded>
  );
}
