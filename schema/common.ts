import { InterfaceType } from 'type-graphql';
import { ArgsType, enumOf, Field, ID, Int, ObjectType, Optional, Root, type TypeOf } from './decorators';

export const Direction = enumOf('Direction', 'Rising or falling order.', ['ASC', 'DESC']);

export const BinFilter = enumOf('BinFilter', 'Whether a list holds what is in the bin.', [
  'EXCLUDE',
  'INCLUDE',
  'ONLY',
]);

function actorTypeOf(row: object): string {
  if ('seat' in row) return 'Member';
  return 'platformPermissions' in row ? 'Role' : 'Coworker';
}

@InterfaceType('Actor', {
  description: 'Whoever a task can name: a member, a role or a coworker.',
  resolveType: actorTypeOf,
})
export abstract class ActorType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'What to call it.') name!: string;
}

@ArgsType()
export class GuildArgs {
  @Field(() => ID, 'The guild.') guildId!: string;
}

@ArgsType()
export class RecordArgs {
  @Field(() => ID, 'The guild.') guildId!: string;
  @Field(() => ID, 'The record.') id!: string;
}

@ArgsType()
export class ProjectArgs {
  @Field(() => ID, 'The guild.') guildId!: string;
  @Field(() => ID, 'The project, or `default`.') projectId!: string;
}

@ArgsType()
export class ProjectRecordArgs extends RecordArgs {
  @Optional(() => ID, 'If given, the record is found only in this project.') projectId?: string | null;
}

@ArgsType()
export class VersionArgs {
  @Optional(() => Int, 'Refuses with `VERSION_CONFLICT` unless the record is at this version.')
  expectedVersion?: number | null;
}

@ArgsType()
export class PageArgs {
  @Optional(() => Int, 'How many to return: 1 to 100, and 100 if left out.') first?: number | null;
  @Optional(() => String, 'The cursor to continue after.') after?: string | null;
}

@ArgsType()
export class TwoWayPageArgs {
  @Optional(() => Int, 'How many of the oldest to return; 100 if neither this nor `last` is given.') first?:
    number | null;
  @Optional(() => String, 'The cursor to continue after.') after?: string | null;
  @Optional(() => Int, 'How many of the newest to return. They still come oldest first.') last?:
    number | null;
  @Optional(() => String, 'The cursor to stop before.') before?: string | null;
}

@ArgsType()
export class BinPageArgs extends PageArgs {
  @Optional(() => BinFilter, 'Binned records are left out unless asked for.') bin?:
    keyof typeof BinFilter | null;
}

@ObjectType('Where a page stands in its list.')
class PageInfo {
  @Field(() => Boolean, 'Whether more follow.') hasNextPage!: boolean;
  @Field(() => Boolean, 'Whether others come before.') hasPreviousPage!: boolean;
  @Optional(() => String, "The first node's cursor.") startCursor?: string;
  @Optional(() => String, "The last node's cursor: the next page's `after`.") endCursor?: string;
}

interface Page {
  nodes: unknown[];
  hasNextPage: boolean;
  hasPreviousPage: boolean;
  cursorOf: (node: unknown) => string;
  count: () => number | Promise<number>;
}

/** The type `<name>Connection`, for a page of nodes. */
export function connectionOf(name: string, node: TypeOf): new () => object {
  @ObjectType('A node with its cursor.', { name: `${name}Edge` })
  class Edge {
    @Field(node, 'The node.') node!: unknown;
    @Field(() => String, 'Continues the list after this node.') cursor!: string;
  }

  @ObjectType(`A page of ${name} nodes.`, { name: `${name}Connection` })
  class Connection {
    @Field(() => [node() as object], "The page's nodes.") nodes!: unknown[];

    @Field(() => [Edge], 'The nodes with their cursors.')
    edges(@Root() page: Page): Edge[] {
      return page.nodes.map((item) => ({ node: item, cursor: page.cursorOf(item) }));
    }

    @Field(() => PageInfo, 'How to get the next page.')
    pageInfo(@Root() { nodes, cursorOf, hasNextPage, hasPreviousPage }: Page): PageInfo {
      const [startCursor, endCursor] = nodes.length > 0 ? [nodes[0], nodes.at(-1)].map(cursorOf) : [];
      return { hasNextPage, hasPreviousPage, startCursor, endCursor };
    }

    @Field(() => Int, 'The length of the whole list.')
    totalCount(@Root() page: Page): number | Promise<number> {
      return page.count();
    }
  }
  return Connection;
}
