package dev.waybill.terraform.internal.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.internal.description.Hooks.GitLogin;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.manifest.ManifestObjects.Reference;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads where Terraform-Operator's module is, in each form that its API has had, and how Git signs in. */
record TerraformOperatorModule(Fields fields, ManifestSpec spec) {
    private static final String KEY = "terraformModule";
    private static final String DIRECT = "Git is reached directly";

    /** Repository, directory and query. The first "//" after the scheme's starts the directory. */
    private static final Pattern ADDRESS =
            Pattern.compile("((?:[^/?]*://)?+[^?]*?)(?://([^?]*))?(\\?.*)?", Pattern.DOTALL);

    private static final Pattern HOST = Pattern.compile("(?:https?://)?([a-z0-9][a-z0-9._-]{0,200}(?::\\d{1,5})?)/?");

    /** Up to release 0.4: an object with an address. */
    void readAddress() {
        fields.object(KEY).ifPresent(module -> {
            module.refuseUnlessEmpty("extras", "the address alone decides what is fetched");
            readGit(module, "address", false);
        });
    }

    /** From release 0.5: a string, or one of two fields beside it. */
    void readFlat() {
        readFirstOf(fields, "terraformModuleInline", "terraformModuleConfigMap", KEY);
    }

    /** From {@code v1alpha2}: an object with a choice of three. */
    void readNested() {
        fields.object(KEY).ifPresent(module -> {
            spec.findings.warn(module, "version", "Terraform-Operator never reads it either; use ?ref= in the source");
            // Upstream's first spelling, which it still takes.
            boolean misspelt = module.nonEmpty("configMapSelector").isEmpty();
            spec.findings.warn(module, misspelt ? "configMapSelector" : "configMapSeclector", "the other is used");
            readFirstOf(module, "inline", misspelt ? "configMapSeclector" : "configMapSelector", "source");
        });
    }

    private void readFirstOf(Fields parent, String inline, String configMap, String git) {
        Optional<String> text = parent.string(inline).filter(module -> !module.isEmpty());
        if (text.isPresent()) {
            FileSet files =
                    FileSet.builder().add("inline-module.tf", text.get()).build();
            spec.ownFiles = Optional.of(objects -> files);
            spec.findings.warn(parent, configMap, inline + " comes first");
            spec.findings.warn(parent, git, inline + " comes first");
        } else if (parent.nonEmpty(configMap).isPresent()) {
            parent.object(configMap).ifPresent(selector -> readConfigMap(selector, configMap));
            spec.findings.warn(parent, git, configMap + " comes first");
        } else {
            readGit(parent, git, true);
        }
    }

    private void readConfigMap(Fields selector, String field) {
        Reference reference = spec.reference(ManifestObjects.CONFIG_MAP, selector, field);
        Optional<String> only = selector.string("key").filter(key -> !key.isEmpty());
        spec.ownFiles = Optional.of(objects -> {
            FileSet.Builder files = FileSet.builder();
            if (only.isPresent()) {
                String key = only.get();
                objects.entry(reference, key)
                        .ifPresent(text -> files.add(
                                key.matches(".*\\.tf(\\.json)?") ? key : key + ".tf",
                                intact(reference, key, text.toString())));
            } else {
                Inputs entries = objects.entries(reference);
                entries.names()
                        .forEach(key -> files.add(
                                key,
                                intact(reference, key, entries.reveal(key).asString())
                                        .getBytes(UTF_8)));
            }
            return files.build();
        });
    }

    /** A ConfigMap is read as text, in which bytes that are not UTF-8 have been replaced. */
    private static String intact(Reference configMap, String key, String text) {
        if (text.indexOf('\uFFFD') >= 0) {
            throw new InvalidInputException(
                    "The key " + Text.quote(key) + " of " + configMap + ", which " + configMap.field()
                            + " names, is not UTF-8 text, and would reach Terraform damaged. Keep such a module in Git.");
        }
        return text;
    }

    /** @param masterByDefault from release 0.5 upstream checks out {@code master}, whichever branch is the default */
    private void readGit(Fields parent, String key, boolean masterByDefault) {
        Matcher address = ADDRESS.matcher(parent.requiredString(key));
        if (address.matches()) {
            String query = Objects.toString(address.group(3), "");
            if (masterByDefault && !query.matches("(?s).*[?&]ref=.*")) {
                query += (query.isEmpty() ? "?" : "&") + "ref=master";
            }
            spec.gitAddress = Secret.of(address.group(1) + query);
            spec.options.path = Optional.ofNullable(address.group(2))
                    .flatMap(directory -> parent.read(key, value -> UnitDescription.withinSource(directory)))
                    .orElse(spec.options.path);
        }
    }

    void readLogins() {
        spec.findings.warn(fields, "sshTunnel", DIRECT);
        for (Fields method : fields.objects("scmAuthMethods")) {
            Matcher host = HOST.matcher(method.requiredString("host").toLowerCase(Locale.ROOT));
            if (!host.matches()) {
                spec.findings.refuse(method, "host", "it must be a host's name, with or without a port");
            }
            String name = host.matches() ? host.group(1) : "";
            method.object("git").ifPresent(git -> {
                git.object("https").ifPresent(https -> readLogin(https, name, false));
                git.object("ssh").ifPresent(ssh -> readLogin(ssh, name, true));
            });
        }
    }

    private void readLogin(Fields protocol, String host, boolean ssh) {
        spec.findings.warn(protocol, "requireProxy", DIRECT);
        String field = ssh ? "sshKeySecretRef" : "tokenSecretRef";
        protocol.nonEmpty(field).flatMap(unused -> protocol.object(field)).ifPresent(ref -> {
            spec.findings.warn(ref, "lockSecretDeletion", "a controller keeps its own copy for the destroy");
            Reference reference = spec.referenceAnywhere(ManifestObjects.SECRET, ref, "scmAuthMethods");
            String key = ref.string("key").filter(text -> !text.isEmpty()).orElse(ssh ? "id_rsa" : "token");
            spec.gitLogins.add(objects -> objects.entry(reference, key).map(unused -> {
                Inputs entries = objects.entries(reference);
                String knownHosts =
                        entries.names().contains("known_hosts") ? trimmed(entries.reveal("known_hosts")) : "";
                return new GitLogin(host, ssh, Secret.of(trimmed(entries.reveal(key))), ssh ? knownHosts : "");
            }));
        });
    }

    /** A value made with {@code echo} or an editor has marks and line breaks that are no part of it. */
    private static String trimmed(Value entry) {
        return Text.withoutBom(entry.asString()).replace("\r\n", "\n").strip();
    }
}
