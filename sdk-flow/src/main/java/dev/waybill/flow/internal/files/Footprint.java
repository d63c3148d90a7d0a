package dev.waybill.flow.internal.files;

import dev.waybill.terraform.Diagnostic;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What is, or until lately was, one request's in a root.
 *
 * @param files by path from the root
 * @param addresses of top-level blocks, such as {@code module.a}, {@code aws_s3_bucket.b} and {@code output.c}
 */
public record Footprint(Set<String> files, Set<String> addresses) {
    private static final Pattern BLOCK = Pattern.compile("((data|ephemeral)\\.)?[^.\\[]+\\.[^.\\[]+");
    private static final Pattern MODULE = Pattern.compile("module\\.[\\p{L}\\p{Nd}_-]+");
    private static final Pattern FETCHED_MODULE = Pattern.compile("\\.terraform/modules/([^/.]+)");

    public static Footprint of(RootFiles files) {
        return new Footprint(
                new TreeSet<>(files.files().paths()),
                files.declarations()
                        .filter(declaration -> !declaration.labels().isEmpty())
                        .map(Declaration::address)
                        .collect(Collectors.toCollection(TreeSet::new)));
    }

    /** The root's outputs that the files declare. */
    public static List<String> outputsOf(RootFiles files) {
        return files.declarations("output").map(Declaration::name).toList();
    }

    /** The top-level block that a resource's full address is in. */
    public static String blockOf(String address) {
        Matcher block = BLOCK.matcher(address);
        return block.lookingAt() ? block.group() : address;
    }

    public Footprint and(Footprint other) {
        return new Footprint(union(files, other.files), union(addresses, other.addresses));
    }

    /** The errors that Terraform places in this request's part of the root. */
    public List<Diagnostic> errorsAmong(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .filter(Diagnostic::isError)
                .filter(this::isNamedBy)
                .toList();
    }

    private boolean isNamedBy(Diagnostic error) {
        if (error.address()
                .filter(address -> addresses.contains(blockOf(address)))
                .isPresent()) {
            return true;
        }
        if (error.file().isPresent()) {
            Matcher fetched = FETCHED_MODULE.matcher(error.file().get());
            return files.contains(error.file().get())
                    || (fetched.lookingAt() && addresses.contains("module." + fetched.group(1)));
        }
        // An error's words may quote a neighbour's input, so they count only where Terraform gives nothing better.
        return error.address().isEmpty()
                && MODULE.matcher(error.detail()).results().anyMatch(mention -> addresses.contains(mention.group()));
    }

    private static Set<String> union(Set<String> some, Set<String> more) {
        Set<String> all = new TreeSet<>(some);
        all.addAll(more);
        return all;
    }
}
