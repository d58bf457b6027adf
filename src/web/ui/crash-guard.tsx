import { Component, type ReactNode } from 'react';
import { Sheet } from './sheet';
import { Failure } from './states';

/** Offers a reload in place of a blank page, as when an upgrade has replaced a chunk that an open tab asks for. */
export class CrashGuard extends Component<{ children: ReactNode }> {
  override state = { crashed: false };

  static getDerivedStateFromError = () => ({ crashed: true });

  override render() {
    if (!this.state.crashed) return this.props.children;
    return (
      <Sheet title="Something went wrong">
        <Failure
          error={new Error('Reloading the page should put it right.')}
          retry={() => location.reload()}
        />
      </Sheet>
    );
  }
}
