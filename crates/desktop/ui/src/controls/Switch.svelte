<!-- @component On or off. It shows only what is stored, so a change that is declined leaves it as it was. -->
<script lang="ts">
  interface Props {
    label: string;
    on: boolean;
    disabled?: boolean;
    onchange: (on: boolean) => void;
  }

  const { label, on, disabled = false, onchange }: Props = $props();
</script>

<button
  type="button"
  role="switch"
  aria-checked={on}
  aria-label={label}
  {disabled}
  onclick={() => onchange(!on)}
></button>

<style>
  button {
    flex: none;
    width: 34px;
    height: 20px;
    padding: 2px;
    border-radius: 10px;
    background: var(--edge);

    &::before {
      content: '';
      display: block;
      width: 16px;
      height: 16px;
      border-radius: 50%;
      background: var(--raised);
      transition: transform 0.12s;
    }

    &[aria-checked='true'] {
      background: var(--accent);

      &::before {
        transform: translateX(14px);
      }
    }
  }
</style>
