package dev.waybill.flow.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.internal.cli.KnownError;
import dev.waybill.terraform.internal.module.ModuleFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a request may not bring into a root that it shares. Terraform needs a provider's configuration to destroy what
 * it made, so removing one together with its resources would fail the whole root, for good.
 */
public final class SharedRootRules {
    private static final String REMEDY =
            " Move the provider block to the destination's placeholder, or use a workspace for each request.";

    private SharedRootRules() {}

    /** Why the request's own files are not acceptable. */
    public static Optional<String> objection(RootFiles files) {
        return files.declarations("provider")
                .findFirst()
                .map(provider -> "The request configures the provider " + provider.name()
                        + " in a root that it shares, so it could not be deleted again." + REMEDY)
                .or(() -> files.configuration()
                        .filter(ModuleFiles::isOverride)
                        .findFirst()
                        .map(path -> "Terraform would merge " + Text.quote(path)
                                + " into other requests' files. Rename it."));
    }

    /** Why a module that the request newly calls, and that is in this checkout, is not acceptable. */
    public static Optional<String> objection(RootFiles before, RootFiles after, Path checkout, Path root) {
        Set<Path> seen = new HashSet<>();
        return newCalls(before, after)
                .flatMap(call -> providerBelow(call, checkout, root, seen))
                .findFirst()
                .map(module ->
                        "The module " + checkout.relativize(module) + " has its own provider block, so in a shared"
                                + " root the request could not be deleted again." + REMEDY);
    }

    /**
     * The files with a {@code depends_on} that changes nothing on each new call. Terraform refuses that for a module
     * that configures a provider, and so a plan also finds those that have to be downloaded.
     */
    public static RootFiles withProbes(RootFiles before, RootFiles after) {
        Set<String> calls = newCalls(before, after)
                .filter(call -> !call.arguments().containsKey("depends_on"))
                .map(Declaration::name)
                .collect(Collectors.toSet());
        return after.rewrite((path, text) -> path.endsWith(".json") ? probeJson(text, calls) : probeHcl(text, calls));
    }

    /** What to tell a requester whose plan failed on one of {@link #withProbes}, in words that mention a setting they never made. */
    public static Optional<String> explain(List<Diagnostic> errors) {
        return KnownError.MODULE_HAS_PROVIDER.isIn(errors)
                ? Optional.of(
                        "The module has its own provider block, so in a shared root the request could not be deleted again."
                                + REMEDY)
                : Optional.empty();
    }

    private static Stream<Declaration> newCalls(RootFiles before, RootFiles after) {
        Set<String> old =
                before.declarations("module").map(SharedRootRules::identity).collect(Collectors.toSet());
        return after.declarations("module").filter(call -> !old.contains(identity(call)));
    }

    private static String identity(Declaration call) {
        return call.name() + " " + call.argument("source") + " " + call.argument("version");
    }

    private static Stream<Path> providerBelow(Declaration call, Path checkout, Path caller, Set<Path> seen) {
        String source = call.argument("source");
        // An empty block that the call fills from outside is no configuration, and the probe finds any other.
        if (!source.matches("\\.\\.?/[^\\x00]*") || call.arguments().containsKey("providers")) {
            return Stream.empty();
        }
        Path module = caller.resolve(source).normalize();
        if (!module.startsWith(checkout) || !seen.add(module)) {
            return Stream.empty();
        }
        RootFiles files = RootFiles.read(module);
        return files.declarations("provider").findAny().isPresent()
                ? Stream.of(module)
                : files.declarations("module").flatMap(inner -> providerBelow(inner, checkout, module, seen));
    }

    private static String probeJson(String text, Set<String> calls) {
        Value original = Declaration.parse(text.getBytes(UTF_8)).orElse(Value.NULL);
        Value probed = original;
        for (String call : calls) {
            if (probed.find(Value.pathOf("module", call)).filter(Value::isMap).isPresent()) {
                probed = probed.with(Value.pathOf("module", call, "depends_on"), List.of("path.module"));
            }
        }
        return probed.equals(original) ? text : Json.writePretty(probed);
    }

    private static String probeHcl(String text, Set<String> calls) {
        StringBuilder probed = new StringBuilder(text);
        List<HclScanner.Span> blocks = new ArrayList<>(HclScanner.scan(text));
        Collections.reverse(blocks);
        for (HclScanner.Span block : blocks) {
            if (block.declaration().is("module")
                    && calls.contains(block.declaration().name())) {
                probed.insert(block.close(), "\ndepends_on = [path.module]\n");
                if (!text.substring(block.open(), block.close()).contains("\n")) {
                    probed.insert(block.open() + 1, "\n");
                }
            }
        }
        return probed.toString();
    }
}
