import { z } from 'zod';
import { graphql } from '../../../rest-facade/graphql';
import { invalid } from '../../platform/errors';
import { defineTool, references, workspace } from '../tool';
import { openWorkspace } from '../workspace';

const Create = graphql(`
  mutation McpCreateEvent($guildId: ID!, $input: EventCreateInput!) {
    eventCreate(guildId: $guildId, input: $input) {
      title
      start
      end
      startDate
      endDate
      rrule
      location
      invitees {
        name
      }
    }
  }
`);

const isDate = (text: string) => /^\d{4}-\d\d-\d\d$/.test(text);

export const createEvent = defineTool({
  name: 'create_event',
  title: 'Add an event',
  description:
    "Adds an event to the user's calendar, and invites members. It does not check whether they are free. `my_work` lists the user's events.",
  effect: 'adds',
  input: {
    title: z.string(),
    start: z.string().describe('2027-03-04T15:30, or a date for whole days.'),
    end: z.string().describe('The same. A last day is included.'),
    invitees: references.optional().describe('Members, by name.'),
    location: z.string().optional(),
    description: z.string().optional(),
    rrule: z.string().optional().describe('Repeats it, as in FREQ=WEEKLY;BYDAY=MO.'),
    workspace,
  },
  names: { inviteeIds: 'invitees' },
  async run({ invitees = [], workspace: given, ...fields }, session) {
    const allDay = isDate(fields.start);
    if (allDay !== isDate(fields.end))
      throw invalid('end', 'must be of the same kind as `start`: both times, or both dates for whole days');
    const workspace = await openWorkspace(session, given);
    const members = await workspace.each('invitees', invitees, (name) => workspace.member('invitees', name));
    const input = {
      ...fields,
      allDay,
      inviteeIds: members.map(({ id }) => id),
    };
    const { eventCreate } = await session.execute(Create, { guildId: workspace.id, input });
    const { startDate, endDate, ...event } = eventCreate;
    return {
      created: {
        ...event,
        start: startDate ?? workspace.local(event.start),
        end: endDate ?? workspace.local(event.end),
        invitees: event.invitees.map(({ name }) => name),
      },
    };
  },
});
