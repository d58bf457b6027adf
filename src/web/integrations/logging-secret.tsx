import { useState } from 'react';
import { graphql } from '../../client/graphql';
import { read } from '../api/client';
import { CopyField } from '../ui/copy-field';
import { ActionButton } from './action-button';

const SECRET = graphql(`
  query LoggingSecret($guildId: ID!, $projectId: ID) {
    guild(id: $guildId) {
      webhookSecret(projectId: $projectId)
    }
  }
`);

/** What a project's logging webhook is signed with, or the workspace's. It is read only when it is asked for. */
export function LoggingSecret(scope: { guildId: string; projectId?: string }) {
  const [secret, setSecret] = useState<string>();
  if (secret) return <CopyField label="Signing secret" value={secret} />;
  const show = async () => setSecret((await read(SECRET, scope)).guild?.webhookSecret);
  return (
    <div className="row">
      <ActionButton action={show}>Show the signing secret</ActionButton>
    </div>
  );
}
