package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.DataLookup;
import dev.waybill.terraform.Inputs;
import java.util.Optional;

/** The Secrets and ConfigMaps of one manifest's namespace, as text entries that know whether they are sensitive. */
@FunctionalInterface
public interface ManifestObjects {
    String SECRET = "Secret";
    String CONFIG_MAP = "ConfigMap";

    /** An object that a manifest's field names. */
    record Reference(String kind, String namespace, String name, boolean optional, String field) {
        public String key() {
            return keyOf(kind, namespace, name);
        }

        @Override
        public String toString() {
            return kind + " " + Text.quote(namespace + "/" + name);
        }
    }

    Optional<Inputs> find(Reference reference);

    /** The entries; none if an optional object does not exist. */
    default Inputs entries(Reference reference) {
        Optional<Inputs> found = find(reference);
        if (found.isEmpty() && !reference.optional()) {
            throw new InvalidInputException(reference + ", which " + reference.field()
                    + " names, does not exist. Create it or correct the name.");
        }
        return found.orElse(Inputs.empty());
    }

    /** One entry, as a {@link Secret} if it is sensitive and else as a string; empty if optional and absent. */
    default Optional<Object> entry(Reference reference, String key) {
        Inputs entries = entries(reference);
        if (entries.names().contains(key)) {
            return Optional.of(textOf(entries, key));
        }
        if (reference.optional()) {
            return Optional.empty();
        }
        throw new InvalidInputException(reference + ", which " + reference.field() + " names, has no key "
                + Text.quote(key) + "; its keys are " + entries.names());
    }

    static Object textOf(Inputs entries, String key) {
        String text = entries.reveal(key).asString();
        return entries.isSensitive(key) ? Secret.of(text) : text;
    }

    static String keyOf(String kind, String namespace, String name) {
        return kind + " " + namespace + "/" + name;
    }

    static ManifestObjects of(DataLookup lookup) {
        return reference -> reference.kind().equals(SECRET)
                ? lookup.secret(reference.namespace(), reference.name()).map(Inputs::of)
                : lookup.configMap(reference.namespace(), reference.name()).map(Inputs::of);
    }
}
