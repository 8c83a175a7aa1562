<!-- @component A button that shows only an icon, and names itself on hover and to screen readers. -->
<script lang="ts">
  import type { IconNode } from 'lucide';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { keysOf, type Shortcut } from '../lib/keys';
  import Icon from './Icon.svelte';

  interface Props extends HTMLButtonAttributes {
    icon: IconNode;
    label: string;
    shortcut?: Shortcut;
  }

  const { icon, label, shortcut, ...rest }: Props = $props();
</script>

<button
  type="button"
  aria-label={label}
  title={shortcut ? `${label} (${keysOf(shortcut)})` : label}
  {...rest}
>
  <Icon {icon} />
</button>

<style>
  button {
    display: grid;
    flex: none;
    place-items: center;
    width: 28px;
    height: 28px;
    border-radius: var(--radius);
    color: var(--muted);

    &:hover:enabled {
      background: var(--hover);
      color: var(--text);
    }
  }
</style>
