import type { Attachment } from 'svelte/attachments';

/** An attachment that calls `notice` whenever its element comes into sight. */
export function inSight(notice: () => unknown): Attachment {
  return (element) => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && notice(),
    );
    observer.observe(element);
    return () => observer.disconnect();
  };
}
