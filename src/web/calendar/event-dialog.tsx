import { DateTime } from 'luxon';
import { useState } from 'react';
import { Dialog } from '../ui/dialog';
import { Notice } from '../ui/states';
import { toast } from '../ui/toasts';
import { EventDetails } from './event-details';
import { EventForm } from './event-form';
import { type Entry, isOccurrence, keyOf } from './operations';
import type { usePlace } from './use-place';

interface EventDialogProps {
  place: ReturnType<typeof usePlace>;
  entries?: Entry[];
  reload: () => Promise<void>;
  isInView: (date: string) => boolean;
}

const isTime = (value?: string): value is string => DateTime.fromISO(value ?? '').isValid;

/** The dialog that the address names: a new event, or one that is read or edited. */
export function EventDialog({ place, entries, reload, isInView }: EventDialogProps) {
  const { event: key, edit, from, to } = place.query;
  const found = entries?.filter(isOccurrence).find((entry) => keyOf(entry) === key);
  // What is being typed stays, even if the event goes.
  const [entry, setEntry] = useState(found);
  if (found && found !== entry) setEntry(found);

  const close = () => place.close();
  const saved = (message: string) => async (date: string) => {
    toast(message);
    place.close(isInView(date) ? {} : { date });
    await reload();
  };

  if (isTime(from) && isTime(to))
    return (
      <Dialog title="New event" onClose={close}>
        <EventForm
          subject={{ allDay: !from.includes('T'), start: from, end: to }}
          onSaved={saved('The event is created.')}
          onCancel={close}
        />
      </Dialog>
    );
  if (!key || !entries) return null;

  const gone = !found && <Notice>This event has been deleted or moved, or you are no longer invited.</Notice>;
  return (
    <Dialog key={edit} title={edit ? 'Edit event' : (entry?.title ?? 'Event')} onClose={close}>
      <div className="stack">
        {gone}
        {edit && entry && (
          <EventForm subject={entry} onSaved={saved('The event is saved.')} onCancel={close} />
        )}
        {!edit && found && (
          <EventDetails
            entry={found}
            reload={reload}
            onEdit={() => place.go({ edit: 'yes' }, { replace: true })}
            onDeleted={() => {
              close();
              return reload();
            }}
          />
        )}
      </div>
    </Dialog>
  );
}
