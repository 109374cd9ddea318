import { maskSecrets } from '../../server/formats/secrets.ts';
import './mask.css';

const attributes = ['title', 'aria-label'];

/**
 * Masks every text, tooltip and field below `root`, whichever page draws it, and returns the function that ends this.
 * Observers run before the browser paints, so a secret never reaches the screen. Vue compares with its own copy of a
 * text, not with the page's, so it is not disturbed. Editors own their content and have a mask of their own.
 */
export function maskPage(root: HTMLElement): () => void {
  const replaced = new WeakMap<Node, { plain: string; masked: string }>();

  function mask(node: Node): void {
    const plain = node.nodeValue ?? '';
    if (replaced.get(node)?.masked === plain) return;
    const masked = maskSecrets(plain);
    if (masked === plain) return;
    replaced.set(node, { plain, masked });
    node.nodeValue = masked;
  }

  function unmask(node: Node): void {
    const texts = replaced.get(node);
    if (texts?.masked === node.nodeValue) node.nodeValue = texts.plain;
  }

  /** A field's value is what gets submitted, so only its look is changed. */
  function markField(field: EventTarget | null): void {
    if (!(field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement)) return;
    field.toggleAttribute('data-secret', maskSecrets(field.value) !== field.value);
  }

  function visit(node: Node, change: (holder: Node) => void, deep = true): void {
    if (node instanceof Text) change(node);
    if (!(node instanceof Element) || node.matches('.cm-content')) return;
    for (const name of attributes) {
      const attribute = node.getAttributeNode(name);
      if (attribute) change(attribute);
    }
    markField(node);
    if (deep) for (const child of node.childNodes) visit(child, change);
  }

  const observer = new MutationObserver((records) => {
    for (const { target, addedNodes } of records) {
      if ((target instanceof Element ? target : target.parentElement)?.closest('.cm-content')) continue;
      visit(target, mask, false);
      for (const node of addedNodes) visit(node, mask);
    }
  });
  const onInput = ({ target }: Event): void => markField(target);

  visit(root, mask);
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter: attributes });
  root.addEventListener('input', onInput);
  root.toggleAttribute('data-presenting', true);
  return () => {
    observer.disconnect();
    root.removeEventListener('input', onInput);
    root.toggleAttribute('data-presenting', false);
    visit(root, unmask);
  };
}
