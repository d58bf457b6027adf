import {
  type APIApplicationCommandBasicOption as Option,
  type APIApplicationCommandSubcommandOption,
  ApplicationCommandOptionType as OptionType,
  ApplicationCommandType,
  InteractionContextType,
  type RESTPutAPIApplicationCommandsJSONBody,
} from 'discord-api-types/v10';
import { TASK_PRIORITIES } from '../../../../entities/task';
import { type CommandName, COMMANDS } from '../chat-app/commands';

export const MAKE_A_TASK = 'Make a task';

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

const described = (name: CommandName) => ({ name, description: capitalised(COMMANDS[name].does) });

const subcommand = (name: CommandName, ...options: Option[]): APIApplicationCommandSubcommandOption => ({
  ...described(name),
  type: OptionType.Subcommand,
  options,
});

const words = (name: string, description: string, max_length: number): Option => ({
  type: OptionType.String,
  name,
  description,
  required: true,
  max_length,
});

const task: Option = {
  type: OptionType.String,
  name: 'task',
  description: 'Its number, or type to search',
  required: true,
  autocomplete: true,
};

const inServers = { contexts: [InteractionContextType.Guild] };

/** The commands as Discord offers them. */
export const COMMAND_DEFINITIONS: RESTPutAPIApplicationCommandsJSONBody = [
  {
    ...inServers,
    name: 'task',
    description: 'Work with tasks',
    options: [
      subcommand(
        'add',
        words('text', 'What to do', 2000),
        {
          type: OptionType.String,
          name: 'project',
          description: 'The default project if left out',
          autocomplete: true,
        },
        { type: OptionType.User, name: 'assignee', description: 'Who is to do it' },
        { type: OptionType.String, name: 'deadline', description: 'Such as tomorrow, friday or 2027-03-04' },
        {
          type: OptionType.String,
          name: 'priority',
          description: 'How pressing it is',
          choices: TASK_PRIORITIES.map((name) => name.toLowerCase()).map((value) => ({
            name: capitalised(value),
            value,
          })),
        },
      ),
      subcommand('list'),
      subcommand('mine'),
      subcommand('show', task),
      subcommand('start', task),
      subcommand('done', task),
      subcommand('assign', task, {
        type: OptionType.User,
        name: 'assignee',
        description: 'You, if left out',
      }),
      subcommand('comment', task, words('text', 'What to say, in Markdown', 4000)),
    ],
  },
  { ...inServers, ...described('search'), options: [words('query', 'Words to look for', 200)] },
  { ...inServers, ...described('agenda') },
  { ...inServers, name: MAKE_A_TASK, type: ApplicationCommandType.Message },
];
