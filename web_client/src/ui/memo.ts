import { Component, type ComponentChildren, type ComponentType } from "preact";

/** A view that is drawn again only when one of its props has changed. It may use no hook. */
export function memo<Props extends object>(
  view: (props: Props) => ComponentChildren,
): ComponentType<Props> {
  return class extends Component<Props> {
    override shouldComponentUpdate(next: Props) {
      const names = Object.keys({ ...this.props, ...next }) as (keyof Props)[];
      return names.some((name) => next[name] !== (this.props as Props)[name]);
    }
    render() {
      return view(this.props as Props);
    }
  };
}
