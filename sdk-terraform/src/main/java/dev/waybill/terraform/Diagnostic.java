package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An error or warning in Terraform's own words. It leaves out Terraform's excerpt of the file, which can hold secrets. */
public final class Diagnostic {
    private final boolean error;
    private final String summary;
    private final String detail;
    private final @Nullable String address;
    private final @Nullable String file;
    private final int line;

    private Diagnostic(
            boolean error, String summary, String detail, @Nullable String address, @Nullable String file, int line) {
        this.error = error;
        this.summary = requireNonNull(summary, "summary");
        this.detail = requireNonNull(detail, "detail");
        this.address = address;
        this.file = file;
        this.line = line;
    }

    /** A problem that stopped Terraform. The detail may be empty. */
    public static Diagnostic error(String summary, String detail) {
        return new Diagnostic(true, summary, detail, null, null, 0);
    }

    /** A problem that did not stop Terraform. The detail may be empty. */
    public static Diagnostic warning(String summary, String detail) {
        return new Diagnostic(false, summary, detail, null, null, 0);
    }

    /** A copy that points at a line, counted from 1. */
    public Diagnostic withLocation(String file, int line) {
        return new Diagnostic(error, summary, detail, address, file, line);
    }

    /** A copy that names a resource. */
    public Diagnostic withAddress(String address) {
        return new Diagnostic(error, summary, detail, address, file, line);
    }

    /** Whether this stopped Terraform. */
    public boolean isError() {
        return error;
    }

    /** The headline. */
    public String summary() {
        return summary;
    }

    /** The explanation, which may be empty or span lines. */
    public String detail() {
        return detail;
    }

    /** The resource concerned, if Terraform names one. */
    public Optional<String> address() {
        return Optional.ofNullable(address);
    }

    /** The file concerned, relative to the root module. */
    public Optional<String> file() {
        return Optional.ofNullable(file);
    }

    /** The line in {@link #file()}, counted from 1. */
    public Optional<Integer> line() {
        return file == null ? Optional.empty() : Optional.of(line);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Diagnostic that
                && error == that.error
                && summary.equals(that.summary)
                && detail.equals(that.detail)
                && Objects.equals(address, that.address)
                && Objects.equals(file, that.file)
                && line == that.line;
    }

    @Override
    public int hashCode() {
        return Objects.hash(error, summary, detail, address, file, line);
    }

    @Override
    public String toString() {
        return (file == null ? "" : file + ":" + line + ": ")
                + (error ? "Error: " : "Warning: ")
                + summary
                + (address == null ? "" : " (" + address + ")")
                + (detail.isEmpty() ? "" : ": " + detail);
    }
}
