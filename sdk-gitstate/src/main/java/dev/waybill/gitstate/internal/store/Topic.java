package dev.waybill.gitstate.internal.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job is about, for a store that puts its changes before people.
 *
 * @param key the same for all jobs that supersede one another
 * @param title holds no text but validated names
 * @param ownFile its content stands for what is asked, whatever else the change touches
 * @param recordVersion as the job leaves it
 */
public record Topic(String key, String title, @Nullable String ownFile, int recordVersion, Review review) {
    /**
     * What a caller has to say to reviewers.
     *
     * @param again whether to propose a change that they have declined
     */
    public record Review(List<Section> sections, boolean again) {
        public static final Review NONE = new Review(List.of(), false);
    }

    public record Section(String heading, String text) {}
}
