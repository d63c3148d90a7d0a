package dev.waybill.gitstate;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.Text;
import dev.waybill.core.internal.TreeView;
import dev.waybill.gitstate.internal.source.Checkout;
import dev.waybill.gitstate.internal.source.ModuleAddress;
import dev.waybill.gitstate.internal.source.SourceReader;
import dev.waybill.gitstate.internal.source.WantedRevision;
import dev.waybill.gitstate.internal.transport.GitUrl;
import java.util.Optional;
import java.util.function.Function;

/**
 * The files at a branch, tag or commit of a Git repository.
 *
 * <pre>{@code
 * Source live = GitSource.builder("https://git.example.com/infra.git").branch("main").access(access).build();
 * Source pinned = GitSource.parse("git::https://git.example.com/modules.git//vpc?ref=v1.2.0", access);
 * }</pre>
 *
 * <p>The revision is the commit's id. A checkout holds the bytes as committed, with no {@code .git} or {@code
 * .terraform}, and writes nothing outside its directory. Immutable and thread-safe. It keeps nothing between calls, so
 * there is nothing to close.
 */
public final class GitSource implements Source {
    private final GitUrl url;
    private final GitAccess access;
    private final WantedRevision wanted;
    private final String directory;
    private final Checkout.Rules rules;

    private GitSource(GitUrl url, GitAccess access, WantedRevision wanted, String directory, Checkout.Rules rules) {
        this.url = url;
        this.access = access;
        this.wanted = wanted;
        this.directory = directory;
        this.rules = rules;
    }

    /** Starts a source for the whole of a repository's default branch. */
    public static Builder builder(String url) {
        SameRelease.require();
        return new Builder(GitUrl.parse(url));
    }

    /**
     * Reads a Terraform module address, {@code [git::]URL[//DIRECTORY][?ref=REF]}, without contacting anything.
     *
     * @throws InvalidInputException if it is not one, or has an argument other than {@code ref} and {@code depth}
     */
    public static GitSource parse(String address, GitAccess access) {
        ModuleAddress parsed = ModuleAddress.parse(address);
        Builder builder = builder(parsed.url()).access(access).directory(parsed.directory());
        return (parsed.ref().isEmpty() ? builder : builder.ref(parsed.ref())).build();
    }

    /** The repository's URL, without credentials. */
    public String url() {
        return url.display();
    }

    /** The branch, tag or commit as it was given; empty for the default branch. */
    public Optional<String> ref() {
        return wanted.name();
    }

    /** The directory of the repository that a checkout holds; {@code "."} for all of it. */
    public String directory() {
        return directory;
    }

    /**
     * A builder that starts from these settings. A module that refers to {@code ../other} needs its neighbours: use
     * {@code toBuilder().directory(".")}, and run Terraform in {@link #directory()}.
     */
    public Builder toBuilder() {
        Builder builder = new Builder(url);
        builder.access = access;
        builder.wanted = wanted;
        builder.directory = directory;
        builder.rules = rules;
        return builder;
    }

    /**
     * {@inheritDoc}
     *
     * @throws GitException if the repository, the revision or the directory cannot be had
     * @throws InvalidInputException if the tree is too large. A submodule, and a path or link that leads outside, is
     *     {@linkplain Source.Target#leaveOut unusable}
     */
    @Override
    public String checkOut(Target target) {
        return new SourceReader(url, access.settings(), wanted).checkOut(directory, rules, target);
    }

    String checkOut(Function<TreeView, TreeView.Part> choice, Target target) {
        return new SourceReader(url, access.settings(), wanted).checkOut(choice, rules, target);
    }

    /**
     * Asks the server which commit the ref names, and downloads no files. A full commit id is returned without asking;
     * an abbreviated one gives empty.
     *
     * @throws GitException if the repository or the ref cannot be had
     */
    @Override
    public Optional<String> revision() {
        return wanted.fullCommitId().or(() -> new SourceReader(url, access.settings(), wanted).peek());
    }

    /** The source as a Terraform module address, without credentials. */
    @Override
    public String toString() {
        return new ModuleAddress(url.display(), directory, wanted.name().orElse("")).format();
    }

    /** Collects the settings of a {@link GitSource}. Of {@code branch}, {@code tag}, {@code commit} and {@code ref}, the last call counts. */
    public static final class Builder {
        private final GitUrl url;
        private GitAccess access = GitAccess.anonymous();
        private WantedRevision wanted = WantedRevision.defaultBranch();
        private String directory = ".";
        private Checkout.Rules rules = new Checkout.Rules(100_000, 256L << 20, false);

        private Builder(GitUrl url) {
            this.url = url;
        }

        /** Credentials, trust and timeout. {@link GitAccess#anonymous()} by default. */
        public Builder access(GitAccess access) {
            this.access = access;
            return this;
        }

        /** Follows a branch. */
        public Builder branch(String name) {
            wanted = WantedRevision.branch(name);
            return this;
        }

        /** Follows a tag, annotated or not. */
        public Builder tag(String name) {
            wanted = WantedRevision.tag(name);
            return this;
        }

        /** Stays at one commit. An abbreviated id, of seven digits or more, costs a fetch of the whole history. */
        public Builder commit(String id) {
            wanted = WantedRevision.commit(id);
            return this;
        }

        /**
         * Takes what Terraform's {@code ref} takes: a branch, a tag, a commit, or a full name such as {@code
         * refs/pull/7/head}. Reading fails if a branch and a tag of this name differ.
         */
        public Builder ref(String name) {
            wanted = WantedRevision.any(name);
            return this;
        }

        /** Checks out this directory of the repository alone, as the root of the tree. */
        public Builder directory(String path) {
            String cleaned = SlashPaths.clean("./" + path);
            if (cleaned.equals("..") || cleaned.startsWith("../")) {
                throw new InvalidInputException(
                        "The directory " + Text.quote(path) + " is outside the repository. Remove the '..'.");
            }
            directory = cleaned;
            return this;
        }

        /**
         * Whether to leave submodules out unremarked. They are never fetched, so by default each is
         * {@linkplain Source.Target#leaveOut unusable}, and a unit whose module uses one is refused.
         */
        public Builder skipSubmodules(boolean skip) {
            rules = new Checkout.Rules(rules.maxFiles(), rules.maxBytes(), skip);
            return this;
        }

        /** The most files and directories in a checkout: 100,000 by default. */
        public Builder maxFiles(int limit) {
            rules = new Checkout.Rules(limit, rules.maxBytes(), rules.skipSubmodules());
            return this;
        }

        /** The most bytes in a checkout: 256 MiB by default. */
        public Builder maxBytes(long limit) {
            rules = new Checkout.Rules(rules.maxFiles(), limit, rules.skipSubmodules());
            return this;
        }

        /** Makes the source without contacting anything. */
        public GitSource build() {
            return new GitSource(url, access, wanted, directory, rules);
        }
    }
}
