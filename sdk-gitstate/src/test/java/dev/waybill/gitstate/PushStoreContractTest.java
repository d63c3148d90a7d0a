package dev.waybill.gitstate;

class PushStoreContractTest extends GitStoreContract {
    PushStoreContractTest() {
        super(/* byPullRequest= */ false);
    }
}
