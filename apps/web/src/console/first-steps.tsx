import { Plus } from 'lucide-react';
import { Link } from 'wouter';
import { Badge } from '../ui/text.tsx';

export function FirstSteps({ hasContact }: { hasContact: boolean }) {
  return (
    <section className="card stack">
      <h2>First steps</h2>
      <ol className="steps">
        <li>
          <h3>Say who you are {hasContact && <Badge tone="good">Done</Badge>}</h3>
          <p>
            Set <code>MANNERLY_CONTACT</code> in <code>.env</code> to your web or e-mail address, and start
            again. The bots put it in every request, and ask no public site anything without it.
          </p>
        </li>
        <li>
          <h3>Add a source</h3>
          <p>
            Paste the address of a shop, a product feed, a notice page or a GTFS feed, and see what would be
            read. For many at once, use <code>sources.yaml</code>.
          </p>
          <Link className="button primary" href="/admin/add">
            <Plus /> Add your first source
          </Link>
        </li>
        <li>
          <h3>Check what site owners will see</h3>
          <p>
            <a href="/bot">The page about your bots</a> tells them who you are and how to reach you. Once this
            site is public, it makes the best contact.
          </p>
          <Link className="button" href="/admin/operator">
            Give your name and address
          </Link>
        </li>
      </ol>
    </section>
  );
}
