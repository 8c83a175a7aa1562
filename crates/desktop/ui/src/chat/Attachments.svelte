<!-- @component The pictures that go with the next message. -->
<script lang="ts">
  import { X } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import { sourceOf } from '../lib/pictures';
  import { t } from '../lib/words.svelte';
  import type { Image } from '../protocol';

  let { images = $bindable() }: { images: Image[] } = $props();
</script>

{#if images.length > 0}
  <ul class="bare row wrap">
    {#each images as image, index (image)}
      <li>
        <img src={sourceOf(image)} alt={t('ui-picture')} />
        <button
          type="button"
          aria-label={t('ui-remove-picture')}
          onclick={() => (images = images.toSpliced(index, 1))}
        >
          <Icon icon={X} size={12} />
        </button>
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    gap: 12px;
    padding: 14px 16px 0;
  }

  li {
    position: relative;
  }

  img {
    display: block;
    width: 60px;
    height: 60px;
    border: 1px solid var(--line);
    border-radius: 10px;
    object-fit: cover;
  }

  button {
    position: absolute;
    top: -7px;
    right: -7px;
    padding: 4px;
    border-radius: 50%;
    background: var(--text);
    color: var(--ground);
  }
</style>
