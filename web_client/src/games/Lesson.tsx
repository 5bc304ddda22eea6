import type { ComponentChildren } from "preact";
import "./lesson.css";

/** One illustrated step of a game's "how to play". */
export function Lesson(props: {
  title: string;
  picture: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <li class="lesson">
      <div class="felt">{props.picture}</div>
      <p>
        <b>{props.title}</b>
        {props.children}
      </p>
    </li>
  );
}

export function Lessons({
  children,
  controls,
}: {
  children: ComponentChildren;
  controls: ComponentChildren;
}) {
  return (
    <>
      <ol class="lessons">{children}</ol>
      <dl class="lesson-controls">{controls}</dl>
    </>
  );
}
