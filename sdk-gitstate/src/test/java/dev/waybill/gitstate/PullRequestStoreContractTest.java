package dev.waybill.gitstate;

class PullRequestStoreContractTest extends GitStoreContract {
    PullRequestStoreContractTest() {
        super(/* byPullRequest= */ true);
    }
}
