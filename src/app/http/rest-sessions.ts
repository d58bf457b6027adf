import { type DocumentNode, parse, print } from 'graphql';
import type { OpenSession } from '../../../rest-facade/backend';
import type { Route } from '../../../rest-facade/route';
import { openObject } from '../../domain/files/stored-files/orphans';
import { actsAsOperator, Context } from '../../domain/kernel/context';
import { hasMoved, read } from '../../domain/kernel/read';
import type { Services } from '../../domain/kernel/services';
import { openExport } from '../../domain/transfer/exports/exports';
import { hashOfCode } from '../../platform/package';
import { digest } from '../../platform/secrets';
import { toAppError } from '../graphql/errors';
import { Operation } from '../graphql/operation';
import { perform } from '../graphql/perform';
import type { Variables } from '../graphql/variables';
import { originOf } from './origin';
import { logOf } from './request-log';
import { closeOnceSent, memoryFor } from './request-memory';

const operations = new WeakMap<DocumentNode, Operation>();

/** A facade's document, ready to run. */
export function operationOf(document: DocumentNode): Operation {
  // Printed and parsed again, because the typed documents' parser leaves out what the compiler's errors need.
  const operation = operations.get(document) ?? new Operation(parse(print(document)));
  operations.set(document, operation);
  return operation;
}

/** Connects the facade to the schema. A route whose document is not valid stops the start here. */
export function restSessions(routes: Route[], services: Services): OpenSession {
  for (const { document } of routes) operationOf(document);
  // Answers also depend on the code and the settings that made them. The files are read now, before a deployment replaces them.
  const code = hashOfCode();
  let build: string | undefined;
  const buildHash = () =>
    (build ??= digest(JSON.stringify([code, process.version, services.urls, services.plans])));

  return (request, response) => {
    const ctx = new Context(services, originOf(request, services.urls, response));
    response.locals.ctx = ctx;
    const memory = (ctx.memory = memoryFor(services, request));
    return {
      async execute(document, variables) {
        const idempotencyKey = request.headers['idempotency-key'] as string | undefined;
        const route = `${request.method} ${response.locals.route as string}`;
        const { data, errors } = await perform(ctx, operationOf(document), variables as Variables, {
          idempotencyKey,
          route,
        });
        if (errors) throw toAppError(errors[0], logOf(response));
        return data;
      },
      async admit(guildId) {
        await ctx.identify(guildId);
        ctx.requireScope();
        if (guildId !== undefined && !actsAsOperator(ctx)) await read(ctx, guildId);
      },
      async stamp(guildId) {
        ctx.requireScope('read');
        const { head, userId } = await read(ctx, guildId);
        return `${buildHash()} ${head.epoch} ${head.counter} ${head.prunedThrough} ${userId} ${ctx.caller.scopes.join()} `;
      },
      hasMoved: async (guildId) => hasMoved(await read(ctx, guildId)),
      makeRoomFor: async (bytes) => memory.takeUpTo(bytes),
      close: () => closeOnceSent(memory, response),
      openFile(id, range) {
        memory.setAside();
        return openObject(services, id, range);
      },
      openExport(token) {
        memory.setAside();
        return openExport(services, token);
      },
    };
  };
}
