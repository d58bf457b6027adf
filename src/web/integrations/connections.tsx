import type { WorkspaceProps } from '../account/section';
import { ChatConnection } from './chat-connection';
import { CodeHostConnection } from './code-host-connection';

export default function Connections(props: WorkspaceProps) {
  return (
    <>
      <ChatConnection {...props} />
      {props.guild.myPermissions.includes('MANAGE_SETTINGS') && <CodeHostConnection {...props} />}
    </>
  );
}
