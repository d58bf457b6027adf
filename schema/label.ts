import { Field, ID, InputType, ObjectType, Optional } from './decorators';
import { anyText, clearable, color, name } from './rules';

@ObjectType('A tag for tasks and documents, shared by the whole guild.')
export class LabelType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'Its name, unique in the guild whatever the letter case.') name!: string;
  @Optional(() => String, 'Its colour, as `#rrggbb`.') color?: string;
}

@InputType('Changes to a label. What is left out is kept.')
export class LabelUpdateInput {
  @Optional(() => String, 'Its name.', name) name?: string;
  @Optional(() => String, '`#rrggbb` or a CSS colour name.', clearable(color)) color?: string | null;
  @Optional(() => String, 'What it means.', clearable(anyText(50_000))) description?: string | null;
}

@InputType('A new label.')
export class LabelCreateInput extends LabelUpdateInput {
  @Field(() => String, 'Its name.', name) override name!: string;
}
