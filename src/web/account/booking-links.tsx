import './booking.css';
import { Pencil, Plus, RefreshCw, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { write } from '../api/client';
import { graphql } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { useChangeCount } from '../live/workspace';
import { CopyField } from '../ui/copy-field';
import { ConfirmButton, DialogButton } from '../ui/dialog';
import { Loaded } from '../ui/states';
import { Bookable } from './bookable';
import { BookingLinkForm, LINK } from './booking-link-form';
import { BookingRequests, Bookings } from './booking-lists';
import { OutsideCalendars } from './booking-outside-calendars';
import { List, Row, Section, type WorkspaceProps } from './section';

const LINKS = graphql(
  `
    query BookingLinks($guildId: ID!) {
      guild(id: $guildId) {
        bookingLinks {
          ...Link
        }
      }
    }
  `,
  [LINK],
);

const REGENERATE = graphql(`
  mutation RegenerateLink($guildId: ID!, $id: ID!) {
    bookingLinkRegenerate(guildId: $guildId, id: $id) {
      id
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteLink($guildId: ID!, $id: ID!) {
    bookingLinkDelete(guildId: $guildId, id: $id)
  }
`);

function Links({ guild: { id: guildId, myPermissions }, dates }: WorkspaceProps) {
  const changes = useChangeCount(({ type }) => type.startsWith('booking_link.'));
  const reading = useRead(LINKS, { guildId }, changes);
  const isAllowed = myPermissions.includes('MANAGE_BOOKING_LINKS');
  // A form that is open when the permission goes stays open, and its refusal says why.
  const [wasAllowed] = useState(isAllowed);
  const form = { guildId, zone: dates.zone, onSaved: reading.reload };
  // Without the permission, a link can still be deleted.
  if (!isAllowed && !wasAllowed && !reading.data?.guild?.bookingLinks.length) return null;
  return (
    <Section
      title="Links"
      lead="Anyone with a link can ask for one of your free times."
      action={
        <DialogButton look="primary" icon={Plus} label="New link">
          {(close) => <BookingLinkForm {...form} close={close} />}
        </DialogButton>
      }
    >
      <Loaded of={reading}>
        {({ guild }) => (
          <List empty="You have no booking links.">
            {guild?.bookingLinks.map((link) => {
              const { id, name } = link;
              return (
                <Row
                  key={id}
                  name={name}
                  facts={[
                    `${link.slotDurationMinutes} minutes`,
                    link.timezone,
                    link.autoConfirm && 'confirms by itself',
                  ]}
                >
                  <DialogButton iconOnly icon={Pencil} label={`Edit ${name}`}>
                    {(close) => <BookingLinkForm {...form} link={link} close={close} />}
                  </DialogButton>
                  <ConfirmButton
                    iconOnly
                    icon={RefreshCw}
                    label={`New address for ${name}`}
                    confirm="Replace the address"
                    onConfirm={() => write(REGENERATE, { guildId, id }).then(reading.reload)}
                  >
                    The present address stops working. Bookings stay.
                  </ConfirmButton>
                  <ConfirmButton
                    iconOnly
                    icon={Trash2}
                    label={`Delete ${name}`}
                    confirm="Delete link"
                    onConfirm={() => write(DELETE, { guildId, id }).then(reading.reload)}
                  >
                    Requests that are waiting are declined, and their guests are told. Confirmed bookings
                    stay.
                  </ConfirmButton>
                  <div className="whole-line">
                    <CopyField label={`Address of ${name}`} value={link.url} />
                  </div>
                </Row>
              );
            })}
          </List>
        )}
      </Loaded>
    </Section>
  );
}

export const Booking = (props: WorkspaceProps) => (
  <>
    <BookingRequests {...props} />
    <Bookings {...props} />
    <Links {...props} />
    <Bookable {...props} />
    <OutsideCalendars {...props} />
  </>
);
