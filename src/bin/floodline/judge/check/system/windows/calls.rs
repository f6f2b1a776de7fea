//! The calls to Windows that `process-wrap` does not make for us.
#![allow(unsafe_code, reason = "the system has no other interface")]

use std::os::windows::io::{AsRawHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    JobObjectBasicProcessIdList, QueryInformationJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION};

/// A crash or a missing DLL would wait for a click, and pass for a slow run. Children inherit this.
pub fn crash_without_a_dialog() {
    // SAFETY: it takes only flags.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

/// The processes of a job, up to 256.
pub fn members(job: BorrowedHandle<'_>) -> impl Iterator<Item = OwnedHandle> {
    /// A `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
    #[repr(C)]
    struct List {
        assigned: u32,
        len: u32,
        ids: [usize; 256],
    }
    let mut list = List { assigned: 0, len: 0, ids: [0; 256] };
    // SAFETY: the call writes integers, within the size that it is given.
    unsafe {
        QueryInformationJobObject(
            job.as_raw_handle(),
            JobObjectBasicProcessIdList,
            (&raw mut list).cast(),
            size_of::<List>() as u32,
            std::ptr::null_mut(),
        )
    };
    list.ids.into_iter().take(list.len as usize).filter_map(|id| {
        // SAFETY: the call returns null, or a handle that is ours to close.
        let process = unsafe {
            HandleOrNull::from_raw_handle(OpenProcess(
                PROCESS_QUERY_LIMITED_INFORMATION,
                0,
                id as u32,
            ))
        };
        process.try_into().ok()
    })
}

/// A process's working set, in bytes.
pub struct Memory {
    pub resident: u64,
    pub peak: u64,
}

pub fn memory_of(process: BorrowedHandle<'_>) -> Option<Memory> {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the call writes integers, within the size that it is given.
    let is_known = unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    let resident = counters.WorkingSetSize as u64;
    let peak = counters.PeakWorkingSetSize as u64;
    (is_known != 0).then_some(Memory { resident, peak })
}
