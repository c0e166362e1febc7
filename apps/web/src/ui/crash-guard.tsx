import { Component, type ReactNode } from 'react';
import { Failed } from './states.tsx';

/** Mostly for a part of the app that cannot be fetched: the visitor is offline, or a new version has replaced it. */
export class CrashGuard extends Component<{ children: ReactNode }> {
  override state = { crashed: false };

  static getDerivedStateFromError() {
    return { crashed: true };
  }

  override render() {
    return this.state.crashed ? <Failed retry={() => location.reload()} /> : this.props.children;
  }
}
