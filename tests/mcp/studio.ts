import { useService } from '../support/service';
import { assistantOf, closeAssistants } from './assistant';

// The clock stands at noon on Friday, 15 January 2027.
export const service = useService();
afterEach(closeAssistants);

export let guild, owner, assistant;
beforeEach(async () => {
  guild = await service.guild({ name: 'Studio' });
  owner = guild.owner;
  assistant = await assistantOf(owner);
});

export const taskOf = (number) => owner.ok.get(`${guild.path}/tasks/${number}`);
export const textsOf = ({ tasks }) => tasks.map(({ text }) => text);
export const newDocument = async (title, content) =>
  (await assistant.ok('create_document', { title, content })).created;
export const newRole = async (name) =>
  (
    await owner.ok.graphql(
      'mutation ($id: ID!, $name: String!) { roleCreate(guildId: $id, input: { name: $name }) { id } }',
      { id: guild.id, name },
    )
  ).roleCreate;
