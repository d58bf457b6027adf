import type { Client, SubscribePayload } from 'graphql-ws';
import { errorFrom, type WireError } from './errors';

interface Subscription {
  payload: SubscribePayload;
  onData: (data: unknown) => void;
  onRefused?: (error: Error) => void;
}

/** The subscriptions that share the stream's socket, and follow it from one connection to the next. */
export class Subscriptions {
  private socket?: Client;
  /** With what stops each, while there is a socket. */
  private readonly running = new Map<Subscription, (() => void) | undefined>();

  add(subscription: Subscription): () => void {
    this.begin(subscription);
    return () => {
      this.running.get(subscription)?.();
      this.running.delete(subscription);
    };
  }

  moveTo(socket: Client | undefined): void {
    this.socket = socket;
    for (const subscription of this.running.keys()) this.begin(subscription);
  }

  private begin(subscription: Subscription): void {
    const { payload, onData, onRefused } = subscription;
    // What is no list of errors is the socket's own end, which the stream deals with.
    const refuse = (errors: unknown) =>
      Array.isArray(errors) && onRefused?.(errorFrom(errors[0] as WireError));
    const stop = this.socket?.subscribe(payload, {
      next: ({ data, errors }) => (errors ? refuse(errors) : onData(data)),
      error: refuse,
      complete: () => {},
    });
    this.running.set(subscription, stop);
  }
}
