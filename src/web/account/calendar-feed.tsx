import { write } from '../api/client';
import { graphql } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { CopyField } from '../ui/copy-field';
import { ConfirmButton } from '../ui/dialog';
import { Loaded } from '../ui/states';
import { Section, type WorkspaceProps } from './section';

const FEED = graphql(`
  query FeedAddress($guildId: ID!) {
    guild(id: $guildId) {
      calendarFeedAddress {
        url
      }
    }
  }
`);

const REGENERATE = graphql(`
  mutation RegenerateFeed($guildId: ID!) {
    calendarFeedRegenerate(guildId: $guildId) {
      url
    }
  }
`);

export function CalendarFeed({ guild: { id: guildId } }: WorkspaceProps) {
  const reading = useRead(FEED, { guildId });
  return (
    <Section
      title="Your private address"
      lead="Subscribe to it in a calendar app to see your events and deadlines. Anyone who has it can read them."
      action={
        <ConfirmButton
          label="New address"
          confirm="Replace the address"
          onConfirm={() => write(REGENERATE, { guildId }, { repeatable: true }).then(reading.reload)}
        >
          Calendars that use the present address stop updating.
        </ConfirmButton>
      }
    >
      <Loaded of={reading}>
        {({ guild }) => guild && <CopyField label="Feed address" value={guild.calendarFeedAddress.url} />}
      </Loaded>
    </Section>
  );
}
