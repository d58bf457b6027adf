import { graphql } from '../../../client/graphql';
import { write } from '../../api/client';
import { useRead } from '../../api/use-read';
import { useWorkspace } from '../../live/workspace';
import { Check, Form, type FormValues } from '../../ui/form';
import { Loaded, Notice } from '../../ui/states';
import { toast } from '../../ui/toasts';
import { KINDS, type Notification } from './notifications';

const SETTINGS = graphql(`
  query NotificationSettings($guildId: ID!) {
    guild(id: $guildId) {
      privateMessagesEnabled
      notificationSettings {
        mail
        chat
      }
    }
  }
`);

const UPDATE = graphql(`
  mutation UpdateNotificationSettings($guildId: ID!, $input: NotificationSettingsInput!) {
    notificationSettingsUpdate(guildId: $guildId, input: $input) {
      mail
    }
  }
`);

const CHANNELS = ['mail', 'chat'] as const;

/** Which kinds are sent as well as put in the inbox. */
export function NotificationSettings({ close }: { close: () => void }) {
  const guildId = useWorkspace().guild.id;
  const reading = useRead(SETTINGS, { guildId });

  async function save(values: FormValues) {
    const kindsBy = (channel: string) => values.all(channel) as Notification['kind'][];
    await write(UPDATE, {
      guildId,
      input: values.onlyChanged({ mail: kindsBy('mail'), chat: kindsBy('chat') }),
    });
    toast('Your notification settings are saved.');
    close();
  }

  return (
    <Loaded of={reading}>
      {({ guild }) => (
        <Form submit="Save" onSubmit={save} onCancel={close}>
          <p className="muted">
            Your inbox gets everything. A kind that is ticked twice goes by chat if your chat account is
            linked, and otherwise by mail.
          </p>
          {guild?.privateMessagesEnabled === false && (
            <Notice>
              This workspace has private messages switched off, so for now only bookings are sent.
            </Notice>
          )}
          <table className="channels">
            <thead>
              <tr>
                <th scope="col">Tell me of</th>
                <th scope="col">By mail</th>
                <th scope="col">By chat</th>
              </tr>
            </thead>
            <tbody>
              {(Object.keys(KINDS) as Notification['kind'][]).map((kind) => (
                <tr key={kind}>
                  <th scope="row">{KINDS[kind].name}</th>
                  {CHANNELS.map((channel) => (
                    <td key={channel}>
                      <Check
                        name={channel}
                        value={kind}
                        label={<span className="unseen">{`${KINDS[kind].name} by ${channel}`}</span>}
                        defaultChecked={guild?.notificationSettings[channel].includes(kind)}
                      />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Form>
      )}
    </Loaded>
  );
}
