import { z } from 'zod';
import { Field, ID, InputType, ObjectType, Optional } from './decorators';
import { clearable, platformId } from './rules';
import { DateTime } from './scalars';

@ObjectType('How a guild and the caller are connected to the chat app.')
export class ChatAppType {
  @Field(() => Boolean, 'Whether the service has a signing secret, without which the app is refused.')
  configured!: boolean;
  @Field(() => ID, "The guild's chat team.") teamId!: string;
  @Optional(() => ID, 'The chat user whom the caller is linked to.') linkedUserId?: string;
}

@ObjectType('A code that ties a chat user to the caller.')
export class ChatLinkCodeType {
  @Field(() => String, 'Typed in the chat as the command `link CODE`, once.') code!: string;
  @Field(() => DateTime, 'When it stops working.') expiresAt!: string;
}

@InputType("A guild's chat team.")
export class ChatTeamInput {
  @Optional(() => ID, "The team's id; null for the team with the guild's own id.", clearable(platformId))
  teamId?: string | null;
}

@InputType('A request as the chat platform sent it.')
export class ChatAppRequestInput {
  @Field(() => String, 'The body, unchanged.', z.string()) body!: string;
  @Optional(() => String, 'The header `X-Slack-Request-Timestamp`.', z.string().nullable()) timestamp?:
    string | null;
  @Optional(() => String, 'The header `X-Slack-Signature`.', z.string().nullable()) signature?: string | null;
}

@ObjectType('The reply to a chat command.')
export class ChatAppReplyType {
  @Field(() => String, 'The text, with `&`, `<` and `>` escaped.') text!: string;
  @Field(() => Boolean, 'Whether only the person who typed the command sees it.') ephemeral!: boolean;
}

@ObjectType('The acknowledgement of a chat event.')
export class ChatAppReceiptType {
  @Optional(() => String, 'The challenge of a `url_verification`.') challenge?: string;
}
