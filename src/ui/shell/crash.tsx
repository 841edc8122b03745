import { Component, type ReactNode } from 'react';
import { messageOf } from '../../core/errors.ts';

/** Says what went wrong, where React would leave a blank page. */
export class Crash extends Component<{ children: ReactNode }, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ message: messageOf(error) });

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      <p className="refusal" role="alert">
        Something went wrong: {this.state.message} <a href={location.pathname + location.search}>Open Figlens again</a>
      </p>
    );
  }
}
