type EntityClass = abstract new () => object;

export interface Reference {
  owner: EntityClass;
  property: string;
  target: () => EntityClass;
  onDelete: 'cascade' | 'no action';
}

export const references: Reference[] = [];

/**
 * Makes an id column a foreign key. Between tenant tables the key includes `guild_id`, so the database itself
 * refuses a reference to another guild. Keys are checked at commit, so rows may be written in any order.
 */
export const References =
  (target: Reference['target'], onDelete: Reference['onDelete'] = 'cascade'): PropertyDecorator =>
  (prototype, property) => {
    references.push({
      owner: prototype.constructor as EntityClass,
      property: String(property),
      target,
      onDelete,
    });
  };
