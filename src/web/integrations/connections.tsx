import type { WorkspaceProps } from '../account/section';
import { ChatConnection } from './chat-connection';
import { CodeHostConnection } from './code-host-connection';
import { DiscordConnection } from './discord-connection';

export default function Connections(props: WorkspaceProps) {
  return (
    <>
      {props.guild.myPermissions.includes('MANAGE_SETTINGS') && <DiscordConnection {...props} />}
      <ChatConnection {...props} />
      {props.guild.myPermissions.includes('MANAGE_SETTINGS') && <CodeHostConnection {...props} />}
    </>
  );
}
