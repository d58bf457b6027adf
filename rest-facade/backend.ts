import type { Readable } from 'node:stream';
import type { Request, Response } from 'express';
import type { DocumentNode } from 'graphql';
import type { ByteRange } from '../src/platform/files/store';

/** One request's line to the schema. Every method throws an `AppError` when it is refused. */
export interface Session {
  execute(document: DocumentNode, variables: object): Promise<unknown>;
  /** Turns strangers away before their body is read. The operation would refuse them too. */
  admit(guildId?: string): Promise<void>;
  /** Differs whenever the caller's answer from the guild could. Only a caller who may read there gets one. */
  stamp(guildId: string): Promise<string>;
  /** Whether the guild has been written to since it was stamped. */
  hasMoved(guildId: string): Promise<boolean>;
  /** Waits until the node can spare the memory to write out a large answer. */
  makeRoomFor(bytes: number): Promise<void>;
  /** Gives back the memory that the request was granted. */
  close(): void;
  /** The bytes of a file that an operation has just released. */
  openFile(id: string, range?: ByteRange): Promise<Readable>;
  /** Likewise of an export. */
  openExport(token: string): Promise<Readable>;
}

export type OpenSession = (request: Request, response: Response) => Session;
